import { exitCurrentGame, guessInCurrentGame, showCurrentGame } from '../src/engine/current-game.ts';
import { gameReply } from './game-reply.ts';
import { integer, required, subcommand } from './options.ts';

// The commands that act on whichever game a person has in hand.

export const n = subcommand({
  name: 'n',
  about: 'command.guess.n',
  options: { number: required(integer('command.guess.n.number')) },
  run: async (call, { number }) =>
    gameReply(call, await guessInCurrentGame(call.services, call.actor, number)),
});

export const exit = subcommand({
  name: 'exit',
  about: 'command.guess.exit',
  run: async (call) => gameReply(call, await exitCurrentGame(call.services, call.actor)),
});

export const status = subcommand({
  name: 'status',
  about: 'command.guess.status',
  run: async (call) => gameReply(call, await showCurrentGame(call.services, call.actor)),
});
