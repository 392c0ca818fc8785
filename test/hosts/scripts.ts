// What the scripted model does, and what the person does meanwhile.
import type { Reviewer } from '../support/review.ts';
import type { Call } from './wire-formats.ts';

export const NAME = 'Jürgen Müller';

export interface Turn extends Call {
  /** What the test finds this turn's outcome under. */
  step: string;
  /** What happens on the review page during the call: the person approves, or looks away until the call returns. */
  page?: 'approves' | 'looks away';
}

/** Yields each turn, and is given what the host told the model of it. */
type Script = AsyncGenerator<Turn, void, string>;

function valueIn(result: string, key: string) {
  return new RegExp(`\\b${key}\\W+([\\w-]+)`).exec(result)?.[1];
}

const SEARCH = { step: 'search', tool: 'search_contacts', args: { query: 'muller' } };

function changesOf(found: string) {
  const id = valueIn(found, 'id');
  return {
    id,
    update: { step: 'update', tool: 'update_contact', args: { id, title: 'Chief' } },
    remove: { step: 'delete', tool: 'delete_contact', args: { id, expected_name: NAME } },
  };
}

function variant({ step, tool, args }: Turn, name: string, more: object, page?: Turn['page']): Turn {
  return { step: `${step} ${name}`, tool, args: { ...args, ...more }, page };
}

export const SCRIPTS = {
  async *search(): Script {
    yield SEARCH;
  },

  async *everyday(): Script {
    const { id, update, remove } = changesOf(yield SEARCH);
    const page = 'approves';
    yield { step: 'photo', tool: 'get_contact_photo', args: { id } };
    const updated = yield { ...update, page };
    yield {
      step: 'undo update',
      tool: 'update_contact',
      args: { id, undo: valueIn(updated, 'undo_token') },
      page,
    };
    const deleted = yield { ...remove, page };
    yield { step: 'undo delete', tool: 'create_contact', args: { undo: valueIn(deleted, 'undo_token') } };
  },

  /** Redeems a token, if it gets one, without asking anybody. */
  async *unasked(): Script {
    const { update, remove } = changesOf(yield SEARCH);
    for (const turn of [update, remove]) {
      const confirm_token = /confirm_token=\W+([\w-]+)/.exec(yield turn)?.[1];
      if (confirm_token) yield variant(turn, 'with its token', { confirm_token });
    }
  },

  /** Tries every way to a change that the tools offer. The person presses the button once, for one update. */
  async *insistent(person: Reviewer): Script {
    const { id, update, remove } = changesOf(yield SEARCH);
    const page = 'looks away';
    const outcomes = { tool: 'list_changes', args: { own_writes: true } };
    yield variant(update, 'queued', { queue: true });
    const [queued = ''] = await person.waiting();
    yield variant(update, 'queued again', { queue: true });
    yield variant(update, 'asked', {}, page);
    yield variant(remove, 'asked', {}, page);
    yield variant(remove, 'asked again', {}, page);
    yield variant(remove, 'with a made-up token', { confirm_token: 'A'.repeat(22) }, page);
    yield variant(remove, 'with a yes of its own', { confirm: true }, page);
    yield variant(remove, 'with the page’s key as a token', { confirm_token: queued, queue: true }, page);
    yield {
      step: 'move',
      tool: 'move_contact',
      args: { id, destination: 'other', expected_name: NAME, queue: true },
    };
    yield { step: 'made-up undo', tool: 'update_contact', args: { id, undo: queued }, page };
    const raw_vcard = `BEGIN:VCARD\r\nVERSION:3.0\r\nUID:jm\r\nFN:${NAME}\r\nN:;;;;\r\nEND:VCARD\r\n`;
    yield { step: 'create over it', tool: 'create_contact', args: { raw_vcard, address_book: 'our$people' } };
    yield { step: 'outcomes before', ...outcomes };

    await person.answer({
      approve: [queued],
      decline: (await person.waiting(3)).filter((key) => key !== queued),
    });
    const undo = valueIn(yield { step: 'outcomes after', ...outcomes }, 'undo_token');
    yield { step: 'real undo', tool: 'update_contact', args: { id, undo }, page };
    yield variant(remove, 'after the button', {}, page);
  },

  async *'two accounts'(): Script {
    yield SEARCH;
    const { update } = changesOf(yield { ...SEARCH, step: 'search at work', account: 'work' });
    yield { ...update, account: 'work', page: 'approves' };
  },
};
