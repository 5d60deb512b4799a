import { useEffect } from 'preact/hooks';

/** Takes a file that is dropped anywhere on the page, which the browser would otherwise open in its place. */
export function useDroppedFile(onDrop: (file: File) => void): void {
  useEffect(() => {
    const accept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) onDrop(file);
    };
    addEventListener('dragover', accept);
    addEventListener('drop', accept);
    return () => {
      removeEventListener('dragover', accept);
      removeEventListener('drop', accept);
    };
  }, [onDrop]);
}
