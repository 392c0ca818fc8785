/**
 * The characters that show nothing, controls aside: zero-width and directional ones, Unicode tags and the other
 * default-ignorables, noncharacters, and format characters without a glyph. For use inside a character class.
 */
export const INVISIBLE = String.raw`\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\ufff9-\ufffb\u{13430}-\u{1343f}`;
