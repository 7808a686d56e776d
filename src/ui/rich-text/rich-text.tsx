import { Skeleton } from '@chakra-ui/react';
import { lazy, Suspense, type ReactNode } from 'react';
import { loadChunk } from '@/api/chunks';
import type { EditorProps } from './editor';
import type { ViewerProps } from './viewer';

const Viewer = lazy(async () => ({ default: (await loadChunk(() => import('./viewer'))).Viewer }));
const Editor = lazy(async () => ({ default: (await loadChunk(() => import('./editor'))).Editor }));

const waiting = (height: number): ReactNode => (
  <Skeleton role="status" aria-label="正在加载" width="full" height={height} />
);

export const RichText = (props: ViewerProps): ReactNode => (
  <Suspense fallback={waiting(12)}>
    <Viewer {...props} />
  </Suspense>
);

export const RichTextInput = (props: EditorProps): ReactNode => (
  <Suspense fallback={waiting(80)}>
    <Editor {...props} />
  </Suspense>
);
