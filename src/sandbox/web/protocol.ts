import type {
  APIActionRowComponent,
  APIButtonComponentWithCustomId,
  APIEmbed,
  APIModalInteractionResponseCallbackData,
  APISelectMenuComponent,
} from 'discord.js';

// What the page and its server say to each other. Only types, so that the page bundles nothing of the bot.

export interface Named {
  id: string;
  name: string;
}

/** The server as one tab sees it. */
export interface Scene {
  /** The sandbox's clock, which may have been moved. */
  now: number;
  me: Named & { locale: string };
  /** A channel's name, or `dm`. */
  here: string;
  members: (Named & { roles: string[]; isBot: boolean })[];
  channels: Named[];
  roles: Named[];
  languages: Named[];
}

export interface ChatMessage {
  id: string;
  author: Named & { bot?: boolean };
  sentAt: number;
  /** Who used which command, where this is its reply. */
  origin?: string;
  content: string;
  embeds: APIEmbed[];
  components: APIActionRowComponent<APIButtonComponentWithCustomId | APISelectMenuComponent>[];
  files: { name: string; description?: string; url: string }[];
  reactions: string[];
  isPrivate: boolean;
  isPinned: boolean;
  mentionsMe: boolean;
}

/** A form, with the token of the interaction that opened it. */
export type OpenedForm = APIModalInteractionResponseCallbackData & { token: string };

export interface Completion {
  label: string;
  description?: string;
  /** What the box holds once this is chosen. */
  line: string;
}

export interface Requests {
  look(member: string, channel: string, count: number): void;
  send(line: string): void;
  complete(line: string): Completion[];
  press(message: string, button: string): void;
  choose(message: string, menu: string, value: string): void;
  submit(form: OpenedForm, answers: Record<string, string>): void;
  speak(language: string): void;
  skip(milliseconds: number): void;
}

/** Anything that the server sends. An answer to a request has that request's `id`. */
export interface Update {
  scene?: Scene;
  messages?: ChatMessage[];
  message?: ChatMessage;
  form?: OpenedForm;
  id?: number;
  result?: unknown;
  problem?: string;
}
