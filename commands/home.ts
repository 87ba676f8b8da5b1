import { memberOf } from '../src/discord/interactions/actor.ts';
import { type Actions, ANY_SERVER, type Call, type Reply } from '../src/discord/interactions/command.ts';
import { statsOf } from '../src/engine/boards.ts';
import { mayOpenPanel } from '../src/engine/moderation/panel.ts';
import { homeCard, opponentChooser, rulesCard } from '../src/views/home.ts';
import { proofMessage } from '../src/views/proof.ts';
import { subcommand } from './define.ts';

async function showHome(call: Call): Promise<Reply> {
  const { services, actor, t } = call;
  return homeCard(
    t,
    await statsOf(services, actor.place, actor.user),
    await mayOpenPanel(services, memberOf(call)),
  );
}

export const help = subcommand('command.guess.help', { cost: 1, run: showHome });

export const homeActions = {
  home: { cost: 1, run: showHome },
  rules: { run: async ({ t }) => rulesCard(t) },
  'duel-choose': { worksIn: ANY_SERVER, run: async ({ t }) => opponentChooser(t) },
  proof: { run: async ({ t }, commitment, secret, salt) => proofMessage(t, commitment, secret, salt) },
} satisfies Actions;
