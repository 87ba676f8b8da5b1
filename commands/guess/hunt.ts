import type { Action, Call, Reply } from '../../src/discord/interactions/command.ts';
import { inChannelGame } from '../../src/engine/channel/playing.ts';
import { parseWhole } from '../../src/rules/input/guess.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { actionId } from '../../src/views/buttons.ts';
import { guessModal } from '../../src/views/guess-modal.ts';
import { gameReply } from '../game-reply.ts';
import { ifQuick } from '../modal.ts';

export const hunt: Action<'hunt'> = {
  opensForm: true,
  /** An old card's button still opens the form, for the number that is being hunted now. */
  async run({ services, actor, t }, count) {
    const found = await ifQuick(inChannelGame(services, actor, null, (game) => game.show()));
    if (isRefusal(found)) return found;
    const id = actionId('hunted', found?.game.count ?? Number(count));
    return { modal: guessModal(t, id, found?.game.open ?? null, 'channel') };
  },
};

const guessAt = async (call: Call, count: string, guess: number): Promise<Reply> =>
  gameReply(call, await inChannelGame(call.services, call.actor, Number(count), (game) => game.guess(guess)));

export const hunted: Action<'hunted'> = {
  run: (call, count) => guessAt(call, count, parseWhole(call.interaction.typed)),
};

export const huntTap: Action<'hunt-tap'> = {
  run: (call, count, number) => guessAt(call, count, Number(number)),
};
