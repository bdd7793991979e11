// Emscripten's side of host.h and include/: each import is the page's function of the same name.
const IMPORTS = `
    host_exit host_open_screen host_columns host_rows host_show host_repaint
    host_has_input host_take_input host_sound host_note host_copy
    host_can_read host_read host_connect host_send host_disconnect
    crc32 deflateInit deflateSetDictionary deflate deflateEnd
    inflateInit inflateSetDictionary inflate inflateEnd
    json_loadb json_decref json_object json_null json_object_get json_object_set_new
    json_array_size json_array_get json_is_integer json_integer_number json_string_value`;

for (const name of IMPORTS.trim().split(/\s+/))
    mergeInto(LibraryManager.library, { [name]: `=Module["imports"]["${name}"]` });

mergeInto(LibraryManager.library, {
    host_sleep: function (timeout) {
        Asyncify.handleSleep((wake) => Module["imports"]["host_sleep"](timeout, wake));
    },
});
