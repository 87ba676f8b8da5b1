import { type Actions, type Call, type Reply, unlessRefused } from '../src/discord/interactions/command.ts';
import {
  confirmQuit,
  guessOnCard,
  type Played,
  playAgain,
  quitOnCard,
  reviewGame,
  showCard,
  startGame,
  tapGiveUp,
  tapOnCard,
} from '../src/engine/solo.ts';
import { numberIn } from '../src/rules/form-values.ts';
import { isExit, parseWhole } from '../src/rules/input/guess.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { actionId } from '../src/views/actions.ts';
import { customGameForm, guessForm } from '../src/views/forms.ts';
import { refusalMessage } from '../src/views/refusals.ts';
import { reviewMessage } from '../src/views/review.ts';
import { soloCard } from '../src/views/solo.ts';
import { gameReply, typedGuessOf, unlessSlow } from './current-game.ts';
import { option, options, subcommand } from './define.ts';

const begin = async (call: Call, wanted: Parameters<typeof startGame>[1]): Promise<Reply> =>
  gameReply(call, await startGame(call, wanted));

export const start = subcommand('command.guess.start', {
  options: {
    ...options('min', 'max'),
    lives: option('lives', 'command.guess.start.lives'),
    difficulty: option('difficulty', 'command.guess.start.difficulty'),
    private: option('private', 'command.guess.start.private'),
  },
  run: begin,
});

const redraw = async ({ t }: Call, outcome: Played): Promise<Reply> =>
  unlessRefused(await outcome, (game) => ({
    update: soloCard(t, game),
    followUp: game.ignored ? refusalMessage(t, game.ignored) : undefined,
  }));

const onOwnCard = (act: (call: Call, game: string) => Played) => ({
  ownerOnly: true,
  run: (call: Call, _owner: string, game: string) => redraw(call, act(call, game)),
});

async function openGuessForm(call: Call, owner: string, game: string): Promise<Reply> {
  const found = await unlessSlow(showCard(call, game));
  if (isRefusal(found)) return found;
  const range = found && (found.progress.open ?? found.progress.settings);
  return { modal: guessForm(call.t, actionId('typed', owner, game), range, 'solo') };
}

function submitGuessForm(call: Call, _owner: string, game: string): Promise<Reply> {
  const typed = typedGuessOf(call);
  return redraw(call, isExit(typed) ? quitOnCard(call, game) : guessOnCard(call, game, parseWhole(typed)));
}

function submitCustomForm(call: Call): Promise<Reply> {
  const { min, max, lives } = call.interaction.fields;
  return begin(call, { min: numberIn(min), max: numberIn(max), lives: numberIn(lives) });
}

export const soloActions = {
  start: { run: (call) => begin(call, {}) },
  'start-at': { run: (call, difficulty) => begin(call, { difficulty }) },
  custom: { opensForm: true, run: async ({ t }) => ({ modal: customGameForm(t) }) },
  'custom-start': { run: submitCustomForm },
  ask: { opensForm: true, ownerOnly: true, run: openGuessForm },
  typed: { ownerOnly: true, run: submitGuessForm },
  pick: {
    ownerOnly: true,
    run: (call, _owner, game, number) => redraw(call, tapOnCard(call, game, Number(number))),
  },
  quit: onOwnCard(tapGiveUp),
  'give-up': onOwnCard(confirmQuit),
  resume: onOwnCard(showCard),
  again: {
    async run(call, owner, game) {
      const { actor, interaction, t } = call;
      return unlessRefused(await playAgain(call, owner, game), (outcome) => {
        const card = soloCard(t, outcome);
        // The current game may be private, though the card that was tapped is not.
        return owner === actor.user && (!card.private || interaction.message?.isPrivate)
          ? { update: card }
          : card;
      });
    },
  },
  review: {
    cost: 1,
    ownerOnly: true,
    run: async (call, owner, game) =>
      unlessRefused(await reviewGame(call, game), (found) => reviewMessage(call.t, found, owner, game, 0)),
  },
  'review-page': {
    cost: 1,
    ownerOnly: true,
    run: async (call, owner, game, page) =>
      unlessRefused(await reviewGame(call, game), (found) => ({
        update: reviewMessage(call.t, found, owner, game, Number(page)),
      })),
  },
} satisfies Actions;
