import type { Call } from '../../src/discord/interactions/command.ts';
import { type Action, type Reply, show } from '../../src/discord/interactions/command.ts';
import type { GameRefusal } from '../../src/engine/context.ts';
import type { SoloOutcome } from '../../src/engine/solo/outcome.ts';
import { confirmQuit, guessOnCard, playAgain, quitOnCard, showCard } from '../../src/engine/solo/playing.ts';
import { isExit, parseWhole } from '../../src/rules/input/guess.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { actionId } from '../../src/views/buttons.ts';
import { guessModal } from '../../src/views/guess-modal.ts';
import { soloCard } from '../../src/views/solo/card.ts';
import { ifQuick } from '../modal.ts';

const redraw = async ({ t }: Call, outcome: Promise<SoloOutcome | GameRefusal>): Promise<Reply> =>
  show(await outcome, (game) => ({ update: soloCard(t, game) }));

export const ask: Action<'ask'> = {
  opensForm: true,
  ownerOnly: true,
  async run({ services, actor, t }, owner, game) {
    const found = await ifQuick(showCard(services, actor, game));
    if (isRefusal(found)) return found;
    const range = found && (found.progress.open ?? found.progress.setup);
    return { modal: guessModal(t, actionId('typed', owner, game), range, 'solo') };
  },
};

export const typed: Action<'typed'> = {
  ownerOnly: true,
  run(call, _owner, game) {
    const { services, actor } = call;
    const text = call.interaction.typed;
    return redraw(
      call,
      isExit(text) ? quitOnCard(services, actor, game) : guessOnCard(services, actor, game, parseWhole(text)),
    );
  },
};

export const pick: Action<'pick'> = {
  ownerOnly: true,
  run: (call, _owner, game, number) =>
    redraw(call, guessOnCard(call.services, call.actor, game, parseWhole(number))),
};

export const quit: Action<'quit'> = {
  ownerOnly: true,
  run: (call, _owner, game) => redraw(call, quitOnCard(call.services, call.actor, game)),
};

export const giveUp: Action<'give-up'> = {
  ownerOnly: true,
  run: (call, _owner, game) => redraw(call, confirmQuit(call.services, call.actor, game)),
};

export const resume: Action<'resume'> = {
  ownerOnly: true,
  run: (call, _owner, game) => redraw(call, showCard(call.services, call.actor, game)),
};

export const again: Action<'again'> = {
  ownerOnly: true,
  run: (call, _owner, game) => redraw(call, playAgain(call.services, call.actor, game)),
};
