import {
  type Actions,
  ANY_SERVER,
  type Call,
  type MemberMenu,
  type Reply,
} from '../src/discord/interactions/command.ts';
import type { Chosen } from '../src/discord/interactions/interaction.ts';
import type { GameRefusal } from '../src/engine/context.ts';
import {
  acceptChallenge,
  challenge,
  type DuelOutcome,
  declineChallenge,
  type Move,
  moveInDuel,
  moves,
  type Opponent,
  peekInDuel,
  rematch,
  resignOrAsk,
} from '../src/engine/duel/feature.ts';
import { gameReply } from './current-game.ts';
import { person, subcommand } from './define.ts';

async function challengeOf(call: Call, chosen: Omit<Chosen, 'avatar'> | undefined): Promise<Reply> {
  const bot = chosen?.user === call.client.user?.id ? 'self' : 'other';
  const opponent =
    chosen && ({ user: chosen.user, name: chosen.name, bot: chosen.isBot ? bot : null } satisfies Opponent);
  return gameReply(call, await challenge(call, opponent));
}

export const duel = subcommand('command.guess.duel', {
  worksIn: ANY_SERVER,
  options: { opponent: person('command.guess.duel.opponent') },
  run: (call, { opponent }) => challengeOf(call, opponent),
});

export const duelMenu: MemberMenu = {
  name: 'Duel',
  worksIn: ANY_SERVER,
  run: (call) => challengeOf(call, call.interaction.options.target),
};

const onDuel = (act: (call: Call, id: string) => Promise<DuelOutcome | GameRefusal>) => ({
  run: async (call: Call, id: string) => gameReply(call, await act(call, id)),
});

const move = async (call: Call, id: string, made: Move): Promise<Reply> =>
  gameReply(call, await moveInDuel(call, id, call.interaction.message?.id, made));

export const duelActions = {
  challenge: {
    worksIn: ANY_SERVER,
    run(call, whom) {
      const { id: user = '', username: name = '' } = call.client.user ?? {};
      return challengeOf(
        call,
        whom === 'bot' ? { user, name, isBot: true } : call.interaction.options.target,
      );
    },
  },
  accept: onDuel(acceptChallenge),
  decline: onDuel(declineChallenge),
  peek: onDuel(peekInDuel),
  rematch: onDuel(rematch),
  resign: {
    run: async (call, id) => gameReply(call, await resignOrAsk(call, id, call.interaction.message?.id)),
  },
  'resign-now': { run: (call, id) => move(call, id, moves.resign) },
  'duel-guess': {
    run: (call, id, round, number) => move(call, id, moves.guess(Number(round), Number(number))),
  },
  'duel-answer': {
    run: (call, id, round, reply) =>
      move(call, id, moves.answer(Number(round), reply === 'lie' ? 'lie' : 'truth')),
  },
} satisfies Actions;
