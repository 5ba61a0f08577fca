package dev.firn.id.autoconfigure.json.jackson2;

import java.io.IOException;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.std.StdScalarSerializer;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.typed.IdForms;
import org.jspecify.annotations.Nullable;

/** Writes a typed id in its outside form. */
public final class TypedIdWriter extends StdScalarSerializer<TypedId> implements ContextualSerializer {

	private static final long serialVersionUID = 1L;

	final transient IdForms forms;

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
	public JsonSerializer<?> createContextual(SerializerProvider context, @Nullable BeanProperty property) {
		boolean number = property != null && IdAnnotations.ofMerged(property::getAnnotation) == IdAnnotations.NUMBER;
		return number ? new TypedIdWriter(this.forms, true) : this;
	}

	@Override
	public void serialize(TypedId id, JsonGenerator out, SerializerProvider context) throws IOException {
		if (this.forms.isNumber(id, this.numberAsked)) {
			out.writeNumber(id.value());
		}
		else {
			out.writeString(this.forms.print(id));
		}
	}

	/** Writes the key of a map. */
	public static final class Keys extends JsonSerializer<TypedId> {

		final IdForms forms;

		public Keys() {
			this(IdForms.detached());
		}

		Keys(IdForms forms) {
			this.forms = forms;
		}

		@Override
		public void serialize(TypedId id, JsonGenerator out, SerializerProvider context) throws IOException {
			out.writeFieldName(this.forms.print(id));
		}

	}

}
