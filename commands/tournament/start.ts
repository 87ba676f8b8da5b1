import { ApplicationCommandOptionType, type ChatInputCommandInteraction } from 'discord.js';
import { memberOf } from '../../src/discord/interactions/actor.ts';
import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { prizeObstacle } from '../../src/discord/jobs/prize.ts';
import { missingPermissions } from '../../src/discord/permissions.ts';
import { beginTournament, startTournament } from '../../src/engine/tournaments/hosting.ts';
import { noteCard } from '../../src/engine/tournaments/settle.ts';
import type { PrizeObstacle } from '../../src/rules/refusal.ts';
import { ROUNDS } from '../../src/rules/tournament/plan.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { tournamentOpening } from '../../src/views/tournaments/card.ts';
import { FORMAT_LABELS } from '../../src/views/tournaments/formats.ts';
import { choice, integer, readSetup, setupOptions } from '../options.ts';

const words = COMMAND_WORDS.tournament.start;

async function checkPrize(
  interaction: ChatInputCommandInteraction,
  role: string,
): Promise<PrizeObstacle | null> {
  return interaction.inCachedGuild()
    ? prizeObstacle(interaction.guild, role, interaction.member)
    : 'above-bot';
}

export const start: Subcommand = {
  definition: {
    name: 'start',
    description: words.about,
    options: [
      choice('format', words.format, FORMAT_LABELS),
      integer('rounds', words.rounds, ROUNDS),
      ...setupOptions(words),
      {
        type: ApplicationCommandOptionType.String,
        name: 'duration',
        description: words.duration,
        max_length: 40,
      },
      { type: ApplicationCommandOptionType.Role, name: 'prize', description: words.prize },
    ],
  },
  async run(call) {
    const { interaction, services, actor } = call;
    const { options } = interaction;
    const prize = options.getRole('prize')?.id ?? null;
    const obstacle = prize && (await checkPrize(interaction, prize));
    if (obstacle) return { refused: 'bad-prize', obstacle };
    const requested = {
      ...readSetup(options),
      format: options.getString('format') ?? undefined,
      rounds: options.getInteger('rounds') ?? undefined,
      duration: options.getString('duration') ?? undefined,
    };
    return show(await startTournament(services, memberOf(call), requested, prize), (tournament) => ({
      post: tournamentOpening(tournament, missingPermissions(call)),
      onPosted: (card) => noteCard(services, { place: actor.place, id: tournament.id }, card, tournament),
    }));
  },
};

export const begin: Action<'begin'> = {
  run: async (call, id) =>
    show(await beginTournament(call.services, memberOf(call), id), (tournament) => ({
      update: tournamentOpening(tournament, missingPermissions(call)),
    })),
};
