/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-file.h"

#include "tps-error.h"
#include "tps-text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

static gboolean
fail_with_errno (const char *path, GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (code), g_strerror (code));
  tps_error_locate (error, path, 0);
  return FALSE;
}

static GBytes *
refuse_size (const char *path, gsize max_bytes, GError **error)
{
  g_autofree char *limit = g_format_size (max_bytes);

  g_set_error (error, TPS_ERROR, TPS_ERROR_TOO_LARGE, _ ("The file is larger than the limit of %s"),
               limit);
  tps_error_locate (error, path, 0);
  return NULL;
}

GBytes *
tps_file_read (const char *path, gsize max_bytes, GError **error)
{
  g_autoptr (FILE) stream = g_fopen (path, "rbe");
  g_autoptr (GString) contents = g_string_new (NULL);
  struct stat status;
  char block[16384];
  gsize n_read;

  if (stream == NULL || fstat (fileno (stream), &status) != 0)
    {
      fail_with_errno (path, error);
      return NULL;
    }
  if (S_ISREG (status.st_mode) && (guint64) status.st_size > max_bytes)
    return refuse_size (path, max_bytes, error);

  /* A pipe has no size, so count as well. */
  while ((n_read = fread (block, 1, sizeof block, stream)) > 0)
    {
      if (contents->len + n_read > max_bytes)
        return refuse_size (path, max_bytes, error);
      g_string_append_len (contents, block, (gssize) n_read);
    }
  if (ferror (stream))
    {
      fail_with_errno (path, error);
      return NULL;
    }
  return g_string_free_to_bytes (g_steal_pointer (&contents));
}

static gboolean
write_to_device (const char *path, const void *data, gsize n_bytes, GError **error)
{
  g_autoptr (FILE) stream = g_fopen (path, "wbe");

  if (stream == NULL || fwrite (data, 1, n_bytes, stream) != n_bytes || fflush (stream) != 0)
    return fail_with_errno (path, error);
  return TRUE;
}

static gboolean
write_and_rename (const char *path, const char *target, int mode, const void *data, gsize n_bytes,
                  GError **error)
{
  g_autoptr (GError) failure = NULL;
  const char *cause;

  if (g_file_set_contents_full (target, n_bytes > 0 ? data : "", (gssize) n_bytes,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                &failure))
    return TRUE;
  /* GLib's message names its temporary file, and ends with the cause. */
  cause = g_strrstr (failure->message, ": ");
  g_set_error_literal (error, failure->domain, failure->code,
                       cause != NULL ? cause + 2 : failure->message);
  tps_error_locate (error, path, 0);
  return FALSE;
}

gboolean
tps_file_replace (const char *path, const void *data, gsize n_bytes, GError **error)
{
  g_autofree char *target = NULL;
  GStatBuf old;

  if (g_stat (path, &old) != 0)
    return write_and_rename (path, path, 0666, data, n_bytes, error);
  if (!S_ISREG (old.st_mode))
    return write_to_device (path, data, n_bytes, error);

  target = realpath (path, NULL);
  if (target == NULL || g_access (target, W_OK) != 0)
    return fail_with_errno (path, error);
  return write_and_rename (path, target, (int) (old.st_mode & 0777), data, n_bytes, error);
}

gboolean
tps_file_replace_gfile (GFile *file, const void *data, gsize n_bytes, GError **error)
{
  if (g_file_is_native (file))
    return tps_file_replace (g_file_peek_path (file), data, n_bytes, error);
  return g_file_replace_contents (file, data, n_bytes, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL,
                                  error);
}

gboolean
tps_file_has_extension (const char *path, const char *extensions)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *extension = dot != NULL ? g_ascii_strdown (dot + 1, -1) : NULL;

  return extension != NULL && tps_text_list_has (extensions, extension);
}
