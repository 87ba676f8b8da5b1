import { type Actions, type Call, type Reply, unlessRefused } from '../src/discord/interactions/command.ts';
import { postingProblem, readsChat } from '../src/discord/permissions.ts';
import { channelSetUpRules, withChannelGame } from '../src/engine/channel.ts';
import { parseWhole } from '../src/rules/input/guess.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { actionId } from '../src/views/actions.ts';
import { channelClosedMessage, channelOpenedMessage } from '../src/views/channel.ts';
import { guessForm } from '../src/views/forms.ts';
import { gameReply, typedGuessOf, unlessSlow } from './current-game.ts';
import { described, options, setUpHere, stopHere, subcommand } from './define.ts';

const group = { name: 'channel', ...described('command.admin.channel') };

const open = subcommand('command.admin.channel.open', {
  group,

  worksIn: ['server'],
  options: options('min', 'max', 'hints', 'cooldown', 'role'),
  run: async (call, args) =>
    unlessRefused(await setUpHere(call, channelSetUpRules, args, call.actor.channel), (game) =>
      channelOpenedMessage(call.t, game, readsChat(call.client), postingProblem(call)),
    ),
});

const close = subcommand('command.admin.channel.close', {
  group,

  run: async (call) =>
    unlessRefused(await stopHere(call, { kind: 'channel', id: call.actor.channel }), (game) =>
      channelClosedMessage(call.t, game === 'discarded' ? null : (game.current?.hunt.secret ?? null)),
    ),
});

export const channelCommands = [open, close];

/** An old card's button still opens the form, for the number that is being hunted now. */
async function openGuessForm(call: Call, count: string): Promise<Reply> {
  const found = await unlessSlow(withChannelGame(call, null, (game) => game.show()));
  if (isRefusal(found)) return found;
  const id = actionId('hunted', found?.game.count ?? Number(count));
  return { modal: guessForm(call.t, id, found?.game.open ?? null, 'channel') };
}

const guessAt = async (call: Call, count: string, guess: number): Promise<Reply> =>
  gameReply(call, await withChannelGame(call, Number(count), (game) => game.guess(guess)));

const submitGuessForm = (call: Call, count: string): Promise<Reply> =>
  guessAt(call, count, parseWhole(typedGuessOf(call)));

export const channelActions = {
  hunt: { opensForm: true, run: openGuessForm },
  hunted: { run: submitGuessForm },
  'hunt-tap': { run: (call, count, number) => guessAt(call, count, Number(number)) },
} satisfies Actions;
