import { ApplicationCommandOptionType } from 'discord.js';
import { memberOf } from '../../src/discord/interactions/actor.ts';
import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { inviteOf, postingObstacle } from '../../src/discord/permissions.ts';
import { roleObstacle } from '../../src/discord/roles.ts';
import { OPENED } from '../../src/engine/tournaments/follow-ups.ts';
import { beginTournament, startTournament } from '../../src/engine/tournaments/hosting.ts';
import { noteTournamentPost } from '../../src/engine/tournaments/published.ts';
import { FORMAT_NAMES } from '../../src/rules/tournament/formats/index.ts';
import { ROUNDS } from '../../src/rules/tournament/plan.ts';
import { tournamentOpening } from '../../src/views/tournaments/card.ts';
import { formatChoice } from '../../src/views/tournaments/formats.ts';
import { choice, described, integer, readSetup, setupOptions } from '../options.ts';

export const start: Subcommand = {
  definition: {
    name: 'start',
    ...described('command.tournament.start'),
    options: [
      choice('format', 'command.tournament.start.format', FORMAT_NAMES, formatChoice),
      integer('rounds', 'command.tournament.start.rounds', ROUNDS),
      ...setupOptions('command.tournament.start.lives'),
      {
        type: ApplicationCommandOptionType.String,
        name: 'duration',
        ...described('command.tournament.start.duration'),
        max_length: 40,
      },
      {
        type: ApplicationCommandOptionType.Role,
        name: 'prize',
        ...described('command.tournament.start.prize'),
      },
    ],
  },
  async run(call) {
    const { interaction, services, actor } = call;
    const { options } = interaction;
    const prize = options.text('prize') ?? null;
    const host = memberOf(call);
    const guild = call.client.guilds.cache.get(actor.place);
    if (prize && !guild) return { refused: 'needs-bot', invite: inviteOf(call.client) };
    const obstacle = prize && guild && roleObstacle(guild, prize, host);
    if (obstacle) return { refused: 'bad-prize', obstacle };
    const requested = {
      ...readSetup(options),
      format: options.text('format'),
      rounds: options.number('rounds'),
      duration: options.text('duration'),
    };
    return show(await startTournament(services, host, requested, prize), (tournament) => ({
      post: tournamentOpening(call.t, tournament, postingObstacle(call)),
      onPosted: (messageId) =>
        noteTournamentPost(services, { place: actor.place, id: tournament.id }, OPENED, messageId),
    }));
  },
};

export const begin: Action<'begin'> = {
  run: async (call, id) =>
    show(await beginTournament(call.services, memberOf(call), id), (tournament) => ({
      update: tournamentOpening(call.t, tournament, postingObstacle(call)),
    })),
};
