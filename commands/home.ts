import { type Actions, ANY_SERVER, type Call, type Reply } from '../src/discord/interactions/command.ts';
import { statsOf } from '../src/engine/boards.ts';
import { homeCard, opponentChooser, rulesCard } from '../src/views/home.ts';
import { proofMessage } from '../src/views/proof.ts';
import { subcommand } from './define.ts';

const showHome = async ({ interaction, services, actor, t }: Call): Promise<Reply> =>
  homeCard(t, await statsOf(services, actor.place, actor.user), interaction.memberMay('ManageGuild'));

export const help = subcommand('command.guess.help', { cost: 1, run: showHome });

export const homeActions = {
  home: { cost: 1, run: showHome },
  rules: { run: async ({ t }) => rulesCard(t) },
  'duel-choose': { worksIn: ANY_SERVER, run: async ({ t }) => opponentChooser(t) },
  proof: { run: async ({ t }, commitment, secret, salt) => proofMessage(t, commitment, secret, salt) },
} satisfies Actions;
