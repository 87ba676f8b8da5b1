import type { Entry, Migration } from './migration.ts';

// Format 3 gives a database an id and a Discord application.

function upgrade([key, record]: Entry): Entry[] {
  switch (key.slice(0, key.indexOf(':'))) {
    case 'meta':
      // The copy made before the migration already has the id and the application.
      return [[key, { id: null, application: null, ...record, predatesIds: true, backupProblem: null }]];
    default:
      return [[key, record]];
  }
}

export const format3: Migration = { version: 3, upgrade, droppedIndexes: [] };
