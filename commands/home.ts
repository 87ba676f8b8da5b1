import { type Actions, ANY_SERVER, type Call, type Reply } from '../src/discord/interactions/command.ts';
import { homeOf } from '../src/engine/home.ts';
import { homeCard, opponentChooser, rulesCard } from '../src/views/home.ts';
import { proofMessage } from '../src/views/proof.ts';
import { subcommand } from './define.ts';

const showHome = async (call: Call): Promise<Reply> => homeCard(call.t, await homeOf(call));

export const help = subcommand('command.guess.help', { cost: 1, run: showHome });

export const homeActions = {
  home: { cost: 1, run: showHome },
  rules: { run: async ({ t }) => rulesCard(t) },
  'duel-choose': { worksIn: ANY_SERVER, run: async ({ t }) => opponentChooser(t) },
  proof: { run: async ({ t }, ...proof) => proofMessage(t, ...proof) },
} satisfies Actions;
