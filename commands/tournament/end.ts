import { ApplicationCommandOptionType } from 'discord.js';
import { memberOf } from '../../src/discord/interactions/actor.ts';
import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { show } from '../../src/discord/interactions/command.ts';
import { forReaders } from '../../src/discord/interactions/readers.ts';
import { chooseWinners } from '../../src/engine/tournaments/awards.ts';
import { podiumOf } from '../../src/engine/tournaments/follow-ups.ts';
import { endTournament } from '../../src/engine/tournaments/hosting.ts';
import { noteTournamentPost } from '../../src/engine/tournaments/published.ts';
import { settle } from '../../src/engine/tournaments/settle.ts';
import { standingsFor } from '../../src/engine/tournaments/standings.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { podiumMessage } from '../../src/views/tournaments/standings.ts';
import { described } from '../options.ts';

export const end: Subcommand = {
  definition: {
    name: 'end',
    ...described('command.tournament.end'),
    options: [
      {
        type: ApplicationCommandOptionType.Boolean,
        name: 'award',
        ...described('command.tournament.end.award'),
      },
    ],
  },
  async run(call) {
    const { interaction, services, actor, members } = call;
    const ended = await endTournament(services, memberOf(call), interaction.options.flag('award') ?? false);
    if (isRefusal(ended)) return ended;
    const address = { place: actor.place, id: ended.id };
    await settle(services, address);
    await chooseWinners(services, address, members);
    return show(await standingsFor(services, actor, ended.id), (found) =>
      forReaders(call, ended, (t) => ({
        post: podiumMessage(t, found),
        onPosted: (messageId) => noteTournamentPost(services, address, podiumOf(ended), messageId),
      })),
    );
  },
};
