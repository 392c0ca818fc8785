// Loading cards and photos, first those that are near the screen.
import pLimit from 'p-limit';
import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { CardView, Side } from '../view.ts';
import { fetchCard, fetchPhoto } from './connection.ts';

const cards = new Map<string, Promise<CardView | undefined>>();
const photos = new Map<string, Promise<string | undefined>>();
const inBackground = pLimit(1);

function cached<Value>(
  cache: Map<string, Promise<Value | undefined>>,
  key: string,
  load: () => Promise<Value | undefined>,
): Promise<Value | undefined> {
  const value = cache.get(key) ?? load().catch(() => void cache.delete(key));
  cache.set(key, value);
  return value;
}

/** Whether the element has come within a screen's height of being seen. */
export function useIsNear(element: RefObject<Element | null>): boolean {
  const [isNear, setIsNear] = useState(false);
  useEffect(() => {
    if (isNear || !element.current) return undefined;
    const observer = new IntersectionObserver(
      (entries) => setIsNear(entries.some((entry) => entry.isIntersecting)),
      { rootMargin: '100%' },
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [element, isNear]);
  return isNear;
}

/** Distant cards load too, one at a time, for a screen reader and the browser's own search. */
export function useCard(key: string, isWanted: boolean, isNear: boolean): CardView | undefined {
  const [card, setCard] = useState<CardView>();
  useEffect(() => {
    if (!isWanted) return;
    const load = (): Promise<void> => cached(cards, key, () => fetchCard(key)).then(setCard);
    void (isNear ? load() : inBackground(load));
  }, [key, isWanted, isNear]);
  return isWanted ? card : undefined;
}

export function usePhoto(key: string, side: Side, isWanted: boolean): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (isWanted) void cached(photos, `${side} ${key}`, () => fetchPhoto(key, side)).then(setUrl);
  }, [key, side, isWanted]);
  return isWanted ? url : undefined;
}
