import { ApplicationCommandOptionType } from 'discord.js';
import { memberOf } from '../../src/discord/interactions/actor.ts';
import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { show } from '../../src/discord/interactions/command.ts';
import { forReaders } from '../../src/discord/interactions/readers.ts';
import { chooseWinners } from '../../src/engine/tournaments/awards.ts';
import { endTournament } from '../../src/engine/tournaments/hosting.ts';
import { podiumOf, tournamentRef } from '../../src/engine/tournaments/records.ts';
import { settle } from '../../src/engine/tournaments/settle.ts';
import { standingsFor } from '../../src/engine/tournaments/standings.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { whisper } from '../../src/views/message.ts';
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
    if (ended === 'discarded') return whisper(call.t('moderation.discarded'));
    const { tournament } = ended;
    const address = { place: actor.place, id: tournament.id };
    await settle(services, address);
    await chooseWinners(services, address, members);
    const ticket = { subject: tournamentRef(tournament), notice: podiumOf(tournament) };
    return show(await standingsFor(services, actor, tournament.id), (found) =>
      forReaders(call, tournament, (t) => ({ post: podiumMessage(t, found), ticket })),
    );
  },
};
