package dev.firn.id.autoconfigure.json.gson;

import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSyntaxException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.firn.id.autoconfigure.json.IdAnnotations;
import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.autoconfigure.typed.Fractions;
import dev.firn.id.autoconfigure.typed.InvalidIdException;
import org.jspecify.annotations.Nullable;

import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/**
 * Annotated ids in Gson. It has no hook for a field's annotation, so the JSON of a class
 * that has such fields is mended as a tree.
 */
public final class GsonMarkedIds implements TypeAdapterFactory {

	@Override
	public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
		Map<String, IdAnnotations> ids = new HashMap<>();
		ResolvableType owner = ResolvableType.forType(type.getType());
		ReflectionUtils.doWithFields(type.getRawType(), (field) -> {
			IdAnnotations marking = IdAnnotations.of(type.getRawType(), field.getName());
			if (marking != IdAnnotations.NONE) {
				namesOf(field, gson).forEach((name) -> ids.put(name, marking));
			}
		}, (field) -> !Modifier.isStatic(field.getModifiers()) && mayHoldIds(ResolvableType.forField(field, owner)));
		return ids.isEmpty() ? null
				: new Owner<>(ids, gson.getDelegateAdapter(this, type), gson.getAdapter(JsonElement.class));
	}

	private static boolean mayHoldIds(ResolvableType type) {
		return LongTypes.fill(type) || LongTypes.innermost(type).isAssignableFrom(Long.class);
	}

	private static List<String> namesOf(Field field, Gson gson) {
		SerializedName name = field.getAnnotation(SerializedName.class);
		return (name != null) ? Stream.concat(Stream.of(name.value()), Stream.of(name.alternate())).toList()
				: List.of(gson.fieldNamingStrategy().translateName(field));
	}

	private static JsonElement withLeaves(JsonElement tree, UnaryOperator<JsonPrimitive> change) {
		if (tree instanceof JsonArray array) {
			array.asList().replaceAll((element) -> withLeaves(element, change));
		}
		else if (tree instanceof JsonObject object) {
			object.entrySet().forEach((entry) -> entry.setValue(withLeaves(entry.getValue(), change)));
		}
		return (tree instanceof JsonPrimitive leaf) ? change.apply(leaf) : tree;
	}

	private static JsonPrimitive quoted(JsonPrimitive leaf) {
		return (leaf.isNumber() && leaf.getAsNumber() instanceof Long id) ? new JsonPrimitive(id.toString()) : leaf;
	}

	/** Gson passes anything but a long's digits through a double, even in a string. */
	private static JsonPrimitive exact(JsonPrimitive leaf) {
		try {
			Long.parseLong(leaf.getAsString());
			return leaf;
		}
		catch (NumberFormatException notDigits) {
			boolean numeric = leaf.isNumber() || leaf.getAsString().matches("\\s*[-+]?[\\d.][-+\\d.eEdDfF]*\\s*");
			return numeric ? new JsonPrimitive(Fractions.id(leaf.getAsString())) : leaf;
		}
	}

	private static final class Owner<T> extends TypeAdapter<T> {

		private final Map<String, IdAnnotations> ids;

		private final TypeAdapter<T> plain;

		private final TypeAdapter<JsonElement> trees;

		Owner(Map<String, IdAnnotations> ids, TypeAdapter<T> plain, TypeAdapter<JsonElement> trees) {
			this.ids = ids;
			this.plain = plain;
			this.trees = trees;
		}

		@Override
		public void write(JsonWriter out, T value) throws IOException {
			JsonElement tree = this.plain.toJsonTree(value);
			mend(tree, List.of(IdAnnotations.STRING), GsonMarkedIds::quoted);
			this.trees.write(out, tree);
		}

		@Override
		public T read(JsonReader in) throws IOException {
			JsonElement tree = this.trees.read(in);
			try {
				mend(tree, List.of(IdAnnotations.STRING, IdAnnotations.NUMBER), GsonMarkedIds::exact);
			}
			catch (InvalidIdException ex) {
				throw new JsonSyntaxException(ex.getMessage(), ex);
			}
			// From text again: a tree reads the other fields' numbers by laxer rules.
			JsonReader mended = new JsonReader(new StringReader(tree.toString()));
			mended.setStrictness(in.getStrictness());
			return this.plain.read(mended);
		}

		private void mend(JsonElement tree, List<IdAnnotations> markings, UnaryOperator<JsonPrimitive> change) {
			if (tree instanceof JsonObject object) {
				object.entrySet()
					.stream()
					.filter((field) -> markings.contains(this.ids.getOrDefault(field.getKey(), IdAnnotations.NONE)))
					.forEach((field) -> field.setValue(withLeaves(field.getValue(), change)));
			}
		}

	}

}
