/** Who wrote each part of an output field, as tools.yaml declares it. A list has the shape of its elements. */
export type OutputShape =
  | 'own'
  | 'line'
  | 'text'
  | 'exact'
  | 'signals'
  | 'image'
  | { readonly [field: string]: OutputShape };

/** The part of JSON Schema that every host takes. */
export type JsonSchema =
  | ObjectSchema
  | { type: 'array'; description?: string; items: JsonSchema }
  | { type: 'string'; description?: string; enum?: string[] }
  | { type: 'integer' | 'boolean'; description?: string; minimum?: number; maximum?: number };

export type ObjectSchema = {
  type: 'object';
  description?: string;
  properties: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean;
};

export interface OutputField {
  name: string;
  shape: OutputShape;
  /** Some part of it comes from a card or a collection. */
  framed: boolean;
  /** `counted` rows make up `count` and `total`, `trailing` rows follow them, `last` is for the last page. */
  page?: 'counted' | 'trailing' | 'last';
  /** The list that takes the id of a row too large for any result. */
  overflow?: string;
  /** Needed to undo a write, so it is dropped last when a result is too large. */
  keep?: boolean;
}

/** What tools.yaml says about one tool. */
export interface ToolDefinition<Name extends string = string> {
  name: Name;
  title: string;
  description: string;
  writes: boolean;
  essential: boolean;
  guarded: boolean;
  annotations: Record<'readOnlyHint' | 'destructiveHint' | 'idempotentHint' | 'openWorldHint', boolean>;
  inputSchema: ObjectSchema;
  outputSchema: ObjectSchema;
  output: readonly OutputField[];
}

/** What tools.yaml says about one prompt. */
export interface PromptDefinition {
  name: string;
  title: string;
  description: string;
  /** It is offered only when all of these are enabled. */
  tools: readonly string[];
  /** All are optional, since many hosts cannot ask for them. */
  arguments: { name: string; description: string }[];
  text: string;
}
