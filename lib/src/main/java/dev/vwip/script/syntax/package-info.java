/** Lines of text to statements, by the commands' signatures. It runs nothing. */
package dev.vwip.script.syntax;
