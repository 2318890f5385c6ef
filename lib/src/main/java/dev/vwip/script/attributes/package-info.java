/** How commands name, set and compare what an object is like. */
package dev.vwip.script.attributes;
