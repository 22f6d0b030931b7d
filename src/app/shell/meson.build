app_sources += files('tps-shell.c', 'tps-state.c', 'tps-worker.c', 'tps-write.c', 'tps-writer.c')
