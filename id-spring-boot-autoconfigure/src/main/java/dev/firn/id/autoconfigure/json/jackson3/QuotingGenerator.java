package dev.firn.id.autoconfigure.json.jackson3;

import tools.jackson.core.JsonGenerator;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.util.JsonGeneratorDelegate;

/** Writes longs as strings, and all else as it comes. */
final class QuotingGenerator extends JsonGeneratorDelegate {

	private final TokenStreamContext start;

	private final Class<?> except;

	/** Leaves the longs inside any object of the given class as they are. */
	QuotingGenerator(JsonGenerator out, Class<?> except) {
		super(out, false);
		this.start = out.streamWriteContext();
		this.except = except;
	}

	@Override
	public JsonGenerator writeNumber(long id) {
		return isInsideException() ? super.writeNumber(id) : writeString(Long.toString(id));
	}

	private boolean isInsideException() {
		for (TokenStreamContext level = streamWriteContext(); !level.equals(this.start); level = level.getParent()) {
			if (this.except.isInstance(level.currentValue())) {
				return true;
			}
		}
		return false;
	}

	@Override
	public JsonGenerator writeArray(long[] ids, int offset, int length) {
		writeStartArray(ids, length);
		for (int i = offset; i < offset + length; i++) {
			writeNumber(ids[i]);
		}
		return writeEndArray();
	}

}
