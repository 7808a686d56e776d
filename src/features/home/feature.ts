import type { Feature } from '@/ui/feature';

const load = async () => (await import('./home')).Home;

export const home: Feature = { screens: ['/welcome', '/dashboard'].map((path) => ({ path, title: '首页', load })) };
