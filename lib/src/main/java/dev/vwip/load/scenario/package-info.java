/** A YAML file to a checked scenario, and a scenario to its members. */
package dev.vwip.load.scenario;
