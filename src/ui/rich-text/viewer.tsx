import { Box } from '@chakra-ui/react';
import { createElement, useMemo, type ReactNode } from 'react';
import { fileIdAt, fileUrl } from '@/domain/files/attachments';
import { readHtml } from '@/domain/rich-text/read-html';
import { isVoid, tagsOf, type Tag } from '@/domain/rich-text/write-html';
import { prose } from './prose';

const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export interface ViewerProps {
  html: string;
  /** For published text: the public path of its files, which a reader may have no other right to open. */
  filesAt?: string;
}

function draw(node: Tag | string, key: number, filesAt?: string): ReactNode {
  if (typeof node === 'string') return node;
  const { colspan: colSpan, rowspan: rowSpan, ...attributes } = node.attributes;
  for (const name of ['src', 'href']) {
    const fileId = fileIdAt(attributes[name] ?? '');
    if (filesAt && fileId) attributes[name] = filesAt + fileId;
  }
  const style = Object.fromEntries(Object.entries(node.css).map(([name, value]) => [camelCase(name), value]));
  const link = node.name === 'a' && { target: '_blank', rel: 'noreferrer' };
  // The page has its own first heading.
  const name = node.name === 'h1' ? 'h2' : node.name;
  const size = node.name === 'h1' && { fontSize: '1.6em' };
  const props = { ...attributes, ...link, colSpan, rowSpan, style: { ...style, ...size }, key };
  const element = createElement(
    name,
    props,
    isVoid(node) ? undefined : node.children.map((child, index) => draw(child, index, filesAt)),
  );
  return node.name === 'table' ? (
    <Box key={key} overflowX="auto" tabIndex={0}>
      {element}
    </Box>
  ) : (
    element
  );
}

/** Applies the whitelist again and builds elements from what passes, so no HTML ever reaches the page as such. */
export function Viewer({ html, filesAt }: ViewerProps): ReactNode {
  const content = useMemo(() => {
    // The whitelist knows our files only by their stored address.
    const stored = filesAt ? html.replace(new RegExp(`(?<= (?:src|href)=")[^"]*${filesAt}`, 'g'), fileUrl('')) : html;
    return tagsOf(readHtml(stored).value ?? []).map((tag, index) => draw(tag, index, filesAt));
  }, [html, filesAt]);
  return (
    <Box css={prose} whiteSpace="normal" rounded="l2" _dark={{ p: 'var(--paper-margin, 1rem)' }}>
      {content}
    </Box>
  );
}
