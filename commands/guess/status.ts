import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { showCurrentGame } from '../../src/engine/current-game.ts';
import { gameReply } from '../game-reply.ts';
import { described } from '../options.ts';

export const status: Subcommand = {
  definition: { name: 'status', ...described('command.guess.status') },
  run: async (call) => gameReply(call, await showCurrentGame(call.services, call.actor)),
};
