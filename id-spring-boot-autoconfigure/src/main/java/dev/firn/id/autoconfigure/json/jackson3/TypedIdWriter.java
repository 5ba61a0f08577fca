package dev.firn.id.autoconfigure.json.jackson3;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.typed.IdForms;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.ser.std.StdScalarSerializer;

/** Writes a typed id in its outside form. */
public final class TypedIdWriter extends StdScalarSerializer<TypedId> {

	final IdForms forms;

	/** Whether a {@code @JsonFormat} asks for a number. */
	private final boolean numberAsked;

	/** For a mapper without Firn's module. */
	public TypedIdWriter() {
		this(IdForms.detached(), false);
	}

	TypedIdWriter(IdForms forms, boolean numberAsked) {
		super(TypedId.class);
		this.forms = forms;
		this.numberAsked = numberAsked;
	}

	@Override
	public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty property) {
		boolean number = property != null && IdAnnotations.ofMerged(property::getAnnotation) == IdAnnotations.NUMBER;
		return number ? new TypedIdWriter(this.forms, true) : this;
	}

	@Override
	public void serialize(TypedId id, JsonGenerator out, SerializationContext context) {
		if (this.forms.isNumber(id, this.numberAsked)) {
			out.writeNumber(id.value());
		}
		else {
			out.writeString(this.forms.print(id));
		}
	}

	/** Writes the key of a map. */
	public static final class Keys extends ValueSerializer<TypedId> {

		final IdForms forms;

		public Keys() {
			this(IdForms.detached());
		}

		Keys(IdForms forms) {
			this.forms = forms;
		}

		@Override
		public void serialize(TypedId id, JsonGenerator out, SerializationContext context) {
			out.writeName(this.forms.print(id));
		}

	}

}
