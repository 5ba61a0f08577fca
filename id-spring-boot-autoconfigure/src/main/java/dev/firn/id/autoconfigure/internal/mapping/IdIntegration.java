package dev.firn.id.autoconfigure.internal.mapping;

/**
 * A bean that fills annotated attributes before a save. Start-up warns of an annotated
 * class that no such bean handles.
 */
public interface IdIntegration {

	/**
	 * Tells whether the annotated attributes of this class are filled when it, or a
	 * subclass, is saved. It is asked once all singletons exist.
	 */
	boolean handles(Class<?> type);

}
