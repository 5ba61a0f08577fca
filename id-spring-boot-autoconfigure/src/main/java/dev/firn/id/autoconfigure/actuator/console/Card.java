package dev.firn.id.autoconfigure.actuator.console;

/**
 * One cause of trouble on this node, however many generators and counters it touches.
 *
 * @param key the same for as long as the cause lasts, whatever its words
 * @param stopsIds whether any callers are refused for it
 * @param title what is wrong
 * @param effects what follows from it, if the rest does not say
 * @param error what health says of it, if anything
 * @param remedy what to do
 */
record Card(String key, boolean stopsIds, String title, String effects, String error, String remedy) {

	/** Adds the effects of another symptom of the same cause. */
	Card and(Card lesser) {
		return new Card(this.key, this.stopsIds || lesser.stopsIds, this.title,
				(this.effects + " " + lesser.effects).strip(), this.error.isEmpty() ? lesser.error : this.error,
				this.remedy);
	}

}
