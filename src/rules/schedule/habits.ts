/** How the people of a locale write dates and times in figures. */
export interface Habits {
  twelveHourClock: boolean;
  dotsPutDayFirst: boolean;
  /** Whether `8h` is how they write 08:00, and so is not taken for eight hours. */
  hMarksTheClock: boolean;
}

/** The locale if Intl has it, or else English, so that the machine's own locale never counts. */
export function knownLocale(locale: string): string {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(locale)[0] ?? 'en-US';
  } catch {
    return 'en-US';
  }
}

export function habitsOf(locale: string): Habits {
  const format = new Intl.DateTimeFormat(locale, { month: 'numeric', day: 'numeric', hour: 'numeric' });
  const order = format.formatToParts(0).map(({ type }) => type);
  return {
    twelveHourClock: format.resolvedOptions().hour12 === true,
    dotsPutDayFirst: order.indexOf('day') < order.indexOf('month'),
    hMarksTheClock: /^(?:de|es|fr|pt|vi)\b/.test(locale),
  };
}
