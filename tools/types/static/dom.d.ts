// The types of web/static/dom.js. This folder is laid out as the studio is served, so that its imports resolve.

export type Child = Node | string | number | null | undefined | false | readonly Child[];
export type Attributes = Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: Child[]
): HTMLElementTagNameMap[Tag];
export function el(tag: string, attributes?: Attributes, ...children: Child[]): HTMLElement;
export function fill<Parent extends Element>(node: Parent, ...children: Child[]): Parent;
