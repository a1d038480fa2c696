#ifndef INGOT_TESTS_DEPLOY_REAL_TIME_PLUGIN_H
#define INGOT_TESTS_DEPLOY_REAL_TIME_PLUGIN_H

typedef struct plugin {
  void (*prepare)(int real_time);
  /* Makes calls that fail and calls that succeed. Gives 1 if each does as it should. */
  int (*process)(void);
} plugin;

extern const plugin real_time_plugin;

#endif
