/** Carries a bot through a bubble's gateway, by turning its MXP into the gateway's JSON and back. */
package dev.vwip.load.gateway;
