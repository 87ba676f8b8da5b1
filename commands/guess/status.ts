import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { showCurrentGame } from '../../src/engine/current-game.ts';
import { gameMessage } from '../../src/views/game.ts';
import { described } from '../options.ts';

export const status: Subcommand = {
  definition: { name: 'status', ...described('command.guess.status') },
  run: async ({ services, actor, t }) =>
    show(await showCurrentGame(services, actor), (game) => gameMessage(t, game)),
};
