// From a handler's output to what is sent: clean, page, budget, frame.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Settings } from '../../config/settings.ts';
import type { ToolDefinition } from '../../manifest/definition.ts';
import { Rows } from '../../tools/handler/rows.ts';
import { framedBytes, type Layout, shrink } from '../../untrusted/budget.ts';
import { frame } from '../../untrusted/frame.ts';
import { IMAGE_REMINDER } from '../../untrusted/reminder.ts';
import { type Fields, isRecord, cleanOutput } from '../../untrusted/clean-output.ts';
import { counted, say, type Message } from '../../messages/message.ts';
import { loadPage } from './page.ts';
import type { Pager, Position } from './paging.ts';

const TOO_LARGE = say`The cards in too_large do not fit into a result. Ask for them with omit_photos, raise CARDDAV_MAX_RESULT_BYTES, or run carddav-mcp export.`;
const EARLY_PAGE = say`The address book is still loading, so this is not the whole answer, and nothing missing from it is known to be absent. Call again with next_cursor for the rest.`;
const HINTS_LEFT_OUT = say`The address book is still loading, so what needs all of it is left out of this result.`;
const LEFT_OUT = say`Parts of this result were left out to stay within CARDDAV_MAX_RESULT_BYTES; raise it to see them.`;

/** What a handler says about its result. */
export interface Remarks {
  notes: Message[];
  /** An index had not loaded in time. */
  loading: boolean;
}

export interface Presentation {
  tool: ToolDefinition;
  settings: Settings;
  pager: Pager;
  position: Position;
  limit: number;
  /** Loading rows may add more. */
  remarks: Remarks;
}

export function rendered(message: Message, { tools }: Settings): string {
  return message.render(new Set(tools.map(({ name }) => name)));
}

export async function present(output: object, presentation: Presentation): Promise<CallToolResult> {
  const { tool, settings } = presentation;
  const given = new Map<string, unknown>(Object.entries(output));
  const framed = new Set(tool.output.filter((field) => field.framed).map(({ name }) => name));
  const layout = { framed, fields: tool.output };

  const result = tool.output.some(({ page }) => page)
    ? await pagedResult(given, presentation, layout)
    : withRemarks(cleanFields(given, tool, undefined), presentation);
  let text = frame(result, framed);
  if (Buffer.byteLength(text) > settings.maxResultBytes) {
    result.notes = [...new Set([result.notes ?? [], rendered(LEFT_OUT, settings)].flat())];
    shrink(result, layout, settings.maxResultBytes);
    text = frame(result, framed);
  }

  const image = tool.output.map(({ name, shape }) => shape === 'image' && given.get(name)).find(isRecord);
  const content: CallToolResult['content'] = Buffer.isBuffer(image?.data)
    ? [
        { type: 'image', data: image.data.toString('base64'), mimeType: String(image.mediaType) },
        { type: 'text', text: `${text}\n${IMAGE_REMINDER}` },
      ]
    : [{ type: 'text', text }];
  if (!settings.structuredOutput) return { content };
  const untrusted = image !== undefined || Object.keys(result).some((name) => framed.has(name));
  return { content, structuredContent: { ...result, ...(untrusted && { untrusted }) } };
}

function cleanFields(
  given: ReadonlyMap<string, unknown>,
  tool: ToolDefinition,
  page: 'last' | undefined,
): Fields {
  const fields: Fields = {};
  for (const field of tool.output) {
    if (field.page !== page) continue;
    // An empty `previous` still says something: the changed fields were empty.
    const empty = field.keep && typeof field.shape === 'object' ? {} : undefined;
    const value = cleanOutput(given.get(field.name), field.shape) ?? empty;
    if (value !== undefined) fields[field.name] = value;
  }
  return fields;
}

async function pagedResult(
  given: ReadonlyMap<string, unknown>,
  presentation: Presentation,
  layout: Layout,
): Promise<Fields> {
  const { tool, settings, pager, position, limit, remarks } = presentation;
  const lists = tool.output.flatMap((field) => {
    const rows = given.get(field.name);
    return rows instanceof Rows ? [{ field, rows }] : [];
  });
  const arranged = pager.arrange(position, lists, remarks.loading);
  const page = await loadPage(arranged, limit, settings);
  const everyPage = cleanFields(given, tool, undefined);
  shrink(everyPage, layout, settings.maxPageBytes / 2);

  const resultOf = (size: number): Fields => {
    const paged = page.fieldsOf(size);
    const lastPage = paged.next_cursor ? {} : cleanFields(given, tool, 'last');
    const { count = 0, total } = paged;
    const overflowed = tool.output.some(({ overflow }) => overflow && paged[overflow]);
    const extra = [...(overflowed ? [TOO_LARGE] : []), ...(everyPage.omitted_fields ? [LEFT_OUT] : [])];
    return withRemarks(
      { count, ...(total !== undefined && { total }), ...everyPage, ...paged, ...lastPage },
      presentation,
      extra,
    );
  };
  const size = largestFitting(
    page.size,
    (rows) => framedBytes(resultOf(rows), layout) <= settings.maxPageBytes,
  );
  arranged.sent(size);
  return resultOf(size);
}

/** The most rows that fit, by halving. A page keeps its first row whatever the size, so that paging always moves on. */
function largestFitting(rows: number, fits: (rows: number) => boolean): number {
  if (rows <= 1 || fits(rows)) return rows;
  let [fitting, tooMany] = [1, rows];
  while (tooMany - fitting > 1) {
    const middle = Math.floor((fitting + tooMany) / 2);
    if (fits(middle)) fitting = middle;
    else tooMany = middle;
  }
  return fitting;
}

/** Adds `loading` and the notes, which may take a quarter of a page. */
function withRemarks(
  fields: Fields,
  { remarks, settings }: Presentation,
  extra: readonly Message[] = [],
): Fields {
  const loading = remarks.loading ? [fields.next_cursor ? EARLY_PAGE : HINTS_LEFT_OUT] : [];
  const texts = [
    ...new Set([...loading, ...extra, ...remarks.notes].map((note) => rendered(note, settings))),
  ];
  let room = settings.maxPageBytes / 4;
  const kept = texts.filter((text) => (room -= text.length) >= 0);
  if (kept.length < texts.length)
    kept.push(say`${counted(texts.length - kept.length, 'more note')} did not fit.`.render());
  return { ...fields, ...(remarks.loading && { loading: true }), ...(kept.length > 0 && { notes: kept }) };
}
