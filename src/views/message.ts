import type {
  APIActionRowComponent,
  APIButtonComponentWithCustomId,
  APIEmbed,
  APISelectMenuComponent,
} from 'discord.js';

export type Row = APIActionRowComponent<APIButtonComponentWithCustomId | APISelectMenuComponent>;

export interface Picture {
  svg: string;
  alt: string;
  /** Added to the embed instead, where the bot may not attach files. */
  fallback: string;
  /** Added to the embed with the picture, for what it cannot draw. */
  caption?: string;
}

/** What a view makes. The Discord edge turns it into a payload. */
export interface Message {
  content?: string;
  embed?: APIEmbed;
  /** For an edit that changes only the buttons. */
  keepsEmbed?: boolean;
  rows?: Row[];
  picture?: Picture;
  file?: { name: string; data: Buffer };
  private?: boolean;
  pings?: { users?: string[]; roles?: string[] };
  /** Pinned once it is posted, if the bot may. */
  pin?: boolean;
}

/** Writes a command such as `guess start` so that it can be tapped. */
export type Mention = (command: string) => string;

export const COLOURS = { playing: 0x5865f2, won: 0x3ba55d, lost: 0xed4245, gold: 0xf0b232, quiet: 0x80848e };

export const whisper = (content: string): Message => ({ content, private: true });
