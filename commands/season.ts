import { memberOf } from '../src/discord/interactions/actor.ts';
import type { Subcommand } from '../src/discord/interactions/command.ts';
import { show } from '../src/discord/interactions/command.ts';
import { postingObstacle } from '../src/discord/permissions.ts';
import { endSeason, startSeason } from '../src/engine/seasons/managing.ts';
import { SEASON_LENGTHS } from '../src/rules/scoring/season.ts';
import { seasonEndedMessage, seasonStartedMessage } from '../src/views/boards/season.ts';
import { choice, described, role } from './options.ts';

const group = { name: 'season', ...described('command.admin.season') };

export const seasonStart: Subcommand = {
  group,
  worksIn: ['server'],
  definition: {
    name: 'start',
    ...described('command.admin.season.start'),
    options: [
      choice('length', 'command.admin.season.start.length', SEASON_LENGTHS, (t, length) =>
        t(`season.length.${length}`),
      ),
      role('role', 'command.admin.season.start.role'),
    ],
  },
  async run(call) {
    const { interaction, services, t } = call;
    const requested = { length: interaction.options.text('length'), role: interaction.options.text('role') };
    const started = await startSeason(services, memberOf(call), requested);
    return show(started, (season) => seasonStartedMessage(t, season, postingObstacle(call, ['PinMessages'])));
  },
};

export const seasonEnd: Subcommand = {
  group,
  definition: { name: 'end', ...described('command.admin.season.end') },
  run: async ({ services, actor, members, t }) =>
    show(await endSeason(services, actor, members), (ended) => seasonEndedMessage(t, ended)),
};
