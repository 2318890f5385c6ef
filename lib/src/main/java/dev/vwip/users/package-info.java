/** The file of those who may join a bubble: their names, roles and salted password hashes. */
package dev.vwip.users;
