// Leads the functions that page.h declares to the object that the page gave as `page`.
/* global LibraryManager, Module, UTF8ToString, mergeInto */
mergeInto(LibraryManager.library, {
  page_measure: function (face, size, text, measures) {
    Module.HEAP32.set(Module.page.measure(face, size, UTF8ToString(text)), measures >> 2);
  },
  page_draw: function (face, size, text, pixels) {
    Module.HEAPU8.set(Module.page.draw(face, size, UTF8ToString(text)), pixels);
  },
  page_has_glyph: function (character) {
    return Module.page.hasGlyph(character);
  },
  page_fill_screen: function (full) {
    Module.page.fillScreen(full !== 0);
  },
  page_copy: function (text) {
    Module.page.copy(UTF8ToString(text));
  },
  page_brief: function (cockpit, bytes, size) {
    Module.pilots.brief(cockpit, Module.HEAPU8.slice(bytes, bytes + size));
  },
  page_hear: function (cockpit, thought, waiting) {
    return Module.pilots.hear(cockpit, Module.HEAPU8.subarray(thought), waiting !== 0);
  },
  page_dismiss: function (cockpit) {
    Module.pilots.dismiss(cockpit);
  },
});
