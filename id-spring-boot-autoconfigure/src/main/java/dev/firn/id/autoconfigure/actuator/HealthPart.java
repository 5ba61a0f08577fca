package dev.firn.id.autoconfigure.actuator;

/**
 * A bean that adds to the {@code firn} health component. It must not wait on a database.
 */
@FunctionalInterface
public interface HealthPart {

	void addTo(HealthReport report);

}
