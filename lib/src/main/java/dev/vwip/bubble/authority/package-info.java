/** The bubble's last word on each request: write access, the speed limit, the rules, and corrections. */
package dev.vwip.bubble.authority;
