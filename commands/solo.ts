import { type Actions, type Call, type Reply, show } from '../src/discord/interactions/command.ts';
import type { GameRefusal } from '../src/engine/context.ts';
import type { Actor, Services } from '../src/engine/services.ts';
import type { SoloOutcome } from '../src/engine/solo/outcome.ts';
import {
  confirmQuit,
  guessOnCard,
  playAgain,
  quitOnCard,
  reviewGame,
  showCard,
  startGame,
} from '../src/engine/solo/playing.ts';
import { DIFFICULTY_NAMES } from '../src/rules/game/settings.ts';
import { isExit, parseWhole } from '../src/rules/input/guess.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { actionId } from '../src/views/buttons.ts';
import { guessModal } from '../src/views/guess-modal.ts';
import { difficultyLabel, soloCard } from '../src/views/solo/card.ts';
import { reviewMessage } from '../src/views/solo/review.ts';
import { gameReply, ifQuick } from './game-reply.ts';
import { choice, flag, gameOptions, subcommand } from './options.ts';

export const start = subcommand({
  name: 'start',
  about: 'command.guess.start',
  options: {
    ...gameOptions('command.guess.start.lives'),
    difficulty: choice('command.guess.start.difficulty', DIFFICULTY_NAMES, difficultyLabel),
    private: flag('command.guess.start.private'),
  },
  run: async (call, args) => gameReply(call, await startGame(call.services, call.actor, args)),
});

type Played = Promise<SoloOutcome | GameRefusal>;

const redraw = async ({ t }: Call, outcome: Played): Promise<Reply> =>
  show(await outcome, (game) => ({ update: soloCard(t, game) }));

const onOwnCard = (act: (services: Services, actor: Actor, game: string) => Played) => ({
  ownerOnly: true,
  run: (call: Call, _owner: string, game: string) => redraw(call, act(call.services, call.actor, game)),
});

async function openGuessForm({ services, actor, t }: Call, owner: string, game: string): Promise<Reply> {
  const found = await ifQuick(showCard(services, actor, game));
  if (isRefusal(found)) return found;
  const range = found && (found.progress.open ?? found.progress.setup);
  return { modal: guessModal(t, actionId('typed', owner, game), range, 'solo') };
}

function submitGuessForm(call: Call, _owner: string, game: string): Promise<Reply> {
  const {
    services,
    actor,
    interaction: { typed },
  } = call;
  return redraw(
    call,
    isExit(typed) ? quitOnCard(services, actor, game) : guessOnCard(services, actor, game, parseWhole(typed)),
  );
}

export const soloActions = {
  start: { run: async (call) => gameReply(call, await startGame(call.services, call.actor, {})) },
  ask: { opensForm: true, ownerOnly: true, run: openGuessForm },
  typed: { ownerOnly: true, run: submitGuessForm },
  pick: {
    ownerOnly: true,
    run: (call, _owner, game, number) =>
      redraw(call, guessOnCard(call.services, call.actor, game, parseWhole(number))),
  },
  quit: onOwnCard(quitOnCard),
  'give-up': onOwnCard(confirmQuit),
  resume: onOwnCard(showCard),
  again: onOwnCard(playAgain),
  review: {
    cost: 1,
    ownerOnly: true,
    run: async ({ services, actor, t }, owner, game) =>
      show(await reviewGame(services, actor, game), (found) => reviewMessage(t, found, owner, game, 0)),
  },
  'review-page': {
    cost: 1,
    ownerOnly: true,
    run: async ({ services, actor, t }, owner, game, page) =>
      show(await reviewGame(services, actor, game), (found) => ({
        update: reviewMessage(t, found, owner, game, Number(page)),
      })),
  },
} satisfies Actions;
