/** The usual spelling of a time zone's name, or null if there is no such zone. */
export function zoneNamed(typed: string): string | null {
  try {
    const timeZone = typed.trim().replaceAll(' ', '_');
    return new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

/** Node lists some zones under old names (Asia/Calcutta), so a city is also tried as typed in each region. */
export function zonesLike(typed: string): string[] {
  const wanted = typed.trim().replaceAll(' ', '_').toLowerCase();
  const listed = ['UTC', ...Intl.supportedValuesOf('timeZone')];
  const matches = listed.filter((zone) => zone.toLowerCase().includes(wanted));
  if (matches.length > 0) return matches;
  const regions = new Set(listed.map((zone) => zone.slice(0, zone.indexOf('/') + 1)));
  return [...new Set([...regions].flatMap((region) => zoneNamed(region + wanted) ?? []))];
}
