import type { Entry, Migration } from './migration.ts';

// Format 4 renames fields. No key and no indexed field changes, so each record is upgraded as it is read.

type Stored = Record<string, unknown>;

/** Applies a change to a field that may be null or missing. */
const inside = (field: unknown, change: (stored: Stored) => Stored): unknown =>
  field && change(field as Stored);

const upgradeGame = ({ setup, ...game }: Stored): Stored => ({ ...game, settings: setup });

const withSettings = ({ terms, ...rest }: Stored): Stored => ({ ...rest, settings: terms });

const upgradeSettings = ({ setup, prizeRole, requiredRole, ...rest }: Stored): Stored => ({
  ...rest,
  gameSettings: setup,
  prize: prizeRole,
  required_role: requiredRole,
});

const upgradeLogLine = (line: Stored): Stored => ({
  ...line,
  item: inside(line.item, ({ name, terms }) => ({ name, values: terms })),
});

const UPGRADES: Record<string, (old: Stored) => Stored> = {
  seat: (old) => ({ ...old, solo: inside(old.solo, upgradeGame), daily: inside(old.daily, upgradeGame) }),
  past: ({ games }) => ({ games: (games as Stored[]).map(upgradeGame) }),
  entrant: (old) => ({ ...old, game: inside(old.game, upgradeGame) }),
  channel: (old) => ({ ...withSettings(old), current: inside(old.current, withSettings) }),
  schedule: (old) => ({ ...old, settings: inside(old.plan, upgradeSettings) }),
  tournament: (old) => ({
    ...upgradeSettings(old),
    isMemberHosted: old.isLimited,
    rerolls: (old.awards as Stored[]).flatMap(({ user, rerolled }) =>
      rerolled ? { ...rerolled, to: user } : [],
    ),
    wasAnnounced: !old.isGiveaway && (old.stage as Stored).phase === 'over' && old.awarding !== 'choosing',
  }),
  latest: ({ tournament, giveaway }) => ({ tournament, giveaways: [], ended: giveaway ? [giveaway] : [] }),
  job: (old) => ({ ...old, line: inside(old.line, upgradeLogLine) }),
};

const upgrade = ([key, record]: Entry): Entry[] => [
  [key, UPGRADES[key.slice(0, key.indexOf(':'))]?.(record as Stored) ?? record],
];

export const format4: Migration = { version: 4, upgrade, rewrittenKinds: [], droppedIndexes: [] };
