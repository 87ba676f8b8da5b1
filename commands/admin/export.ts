import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { playersOf } from '../../src/engine/boards/export.ts';
import { CSV_HEADER, CSV_NAME, csvRows } from '../../src/views/boards/csv.ts';
import { exported } from '../../src/views/moderation.ts';
import { described } from '../options.ts';

export const exportScores: Subcommand = {
  cost: 10,
  definition: { name: 'export', ...described('command.admin.export') },
  async run({ interaction, services, actor, t }) {
    if (!interaction.botMay('AttachFiles')) return { refused: 'cannot-attach' };
    const parts = [Buffer.from(CSV_HEADER)];
    let count = 0;
    for await (const players of playersOf(services, actor.place)) {
      parts.push(Buffer.from(csvRows(players)));
      count += players.length;
    }
    const csv = Buffer.concat(parts);
    const limit = interaction.uploadLimit;
    if (csv.length <= limit) return exported(t, count, { name: CSV_NAME, data: csv });
    const data = await promisify(gzip)(csv);
    return data.length <= limit
      ? exported(t, count, { name: `${CSV_NAME}.gz`, data })
      : { refused: 'export-too-large' };
  },
};
