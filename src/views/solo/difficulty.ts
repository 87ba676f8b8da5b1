import { DIFFICULTIES, type Difficulty } from '../../rules/game/setup.ts';
import type { Translator } from '../translator.ts';

export const difficultyLabel = (t: Translator, name: Difficulty): string =>
  t(`difficulty.${name}`, DIFFICULTIES[name]);
