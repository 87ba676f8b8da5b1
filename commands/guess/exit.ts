import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { exitCurrentGame } from '../../src/engine/current-game.ts';
import { gameReply } from '../game-reply.ts';
import { described } from '../options.ts';

export const exit: Subcommand = {
  definition: { name: 'exit', ...described('command.guess.exit') },
  run: async (call) => gameReply(call, await exitCurrentGame(call.services, call.actor)),
};
