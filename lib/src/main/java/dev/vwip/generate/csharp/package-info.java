/** Writes C#. */
package dev.vwip.generate.csharp;
