import { moveToZone } from '../../rules/calendar.ts';
import { DIFFICULTY_NAMES } from '../../rules/game/settings.ts';
import { choose } from '../../rules/options.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { zoneNamed } from '../../rules/zones.ts';
import { keys } from '../../store/keys.ts';
import type { ServerSettings } from '../../store/records.ts';
import { runRequest } from '../context.ts';
import type { Actor, Services } from '../services.ts';

export type { ServerSettings };

const MOST_CHANNELS = 25;
export const CLEARABLE = ['host_role', 'channels', 'language'] as const;

export interface SettingsChange {
  zone?: string;
  hostRole?: string;
  difficulty?: string;
  private?: boolean;
  language?: string;
  addChannel?: string;
  removeChannel?: string;
  clear?: string;
}

function applyChange(old: ServerSettings, change: SettingsChange, now: number): ServerSettings | Refusal {
  const match = change.zone === undefined ? old.calendar : zoneNamed(change.zone);
  if (match === null) return { refused: 'unknown-zone' };
  if ('choices' in match) return { refused: 'ambiguous-zone', choices: match.choices };
  const difficulty = choose('difficulty', change.difficulty ?? old.difficulty, DIFFICULTY_NAMES);
  if (isRefusal(difficulty)) return difficulty;
  const clear = change.clear === undefined ? null : choose('clear', change.clear, CLEARABLE);
  if (isRefusal(clear)) return clear;
  const channels = new Set(clear === 'channels' ? [] : old.channels);
  if (change.addChannel) channels.add(change.addChannel);
  if (change.removeChannel) channels.delete(change.removeChannel);
  if (channels.size > MOST_CHANNELS) return { refused: 'too-many-channels', limit: MOST_CHANNELS };
  return {
    calendar: moveToZone(old.calendar, match.zone, now),
    hostRole: change.hostRole ?? (clear === 'host_role' ? null : old.hostRole),
    difficulty,
    private: change.private ?? old.private,
    language: change.language ?? (clear === 'language' ? null : old.language),
    channels: [...channels],
  };
}

export function changeSettings(
  services: Services,
  actor: Actor,
  change: SettingsChange,
): Promise<ServerSettings | Refusal> {
  return runRequest(services, actor, async ({ tx, server, now }) => {
    const settings = applyChange(server, change, now);
    const isChange = Object.values(change).some((value) => value !== undefined);
    if (isChange && !isRefusal(settings)) tx.put(keys.server(actor.place), { ...server, ...settings });
    return settings;
  });
}
