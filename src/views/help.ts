import { FEWEST_RANKED_NUMBERS } from '../rules/scoring/points.ts';
import { startButton } from './buttons.ts';
import { COLOURS, type Mention, type Message } from './message.ts';
import { lines } from './text.ts';

export function helpMessage(mention: Mention): Message {
  const section = (name: string, ...text: string[]) => ({ name, value: lines(...text) });
  return {
    embed: {
      color: COLOURS.playing,
      title: '🎲 Guess the number',
      description: lines(
        'I pick a number and you find it. Each miss costs a life and earns a hint: ⬆️ go higher, ⬇️ go lower. Slips and repeats are free, and your game waits for you.',
      ),
      fields: [
        section(
          'Play',
          `${mention('guess start')} begins a game`,
          `${mention('guess n')} guesses, or tap the card`,
          `${mention('guess status')} shows the card again`,
          `${mention('guess exit')} gives up`,
        ),
        section(
          'Score',
          `Wins earn points and streaks: more for a wider range, fewer lives and fewer guesses. A game with under ${FEWEST_RANKED_NUMBERS} numbers, or very many lives, is practice.`,
          `${mention('guess stats')} · ${mention('guess leaderboard')}`,
        ),
        section(
          'Beyond halving',
          'With `difficulty:liar`, one hint may be false, and a repeat costs a life.',
          `${mention('guess daily')} is one such puzzle a day.`,
          `${mention('tournament start')} opens a race, golf or a closest-guess giveaway.`,
        ),
        section(
          'Your data',
          `I keep your id, name, games and scores. ${mention('guess forget')} deletes them.`,
        ),
      ],
    },
    rows: startButton,
    private: true,
  };
}
