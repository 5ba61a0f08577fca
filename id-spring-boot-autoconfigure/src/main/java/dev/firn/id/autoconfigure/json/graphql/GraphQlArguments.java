package dev.firn.id.autoconfigure.json.graphql;

import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdForms;
import graphql.schema.DataFetcher;
import graphql.schema.DataFetchingEnvironment;
import graphql.schema.DataFetchingEnvironmentImpl;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.BeanUtils;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.graphql.data.ArgumentValue;
import org.springframework.graphql.data.method.annotation.Arguments;
import org.springframework.graphql.execution.SelfDescribingDataFetcher;
import org.springframework.util.ReflectionUtils;

/**
 * Reads the typed ids in a controller's arguments before Spring binds them. Its binder
 * would lose the cause of a refusal, and would build an id from an object's number.
 */
record GraphQlArguments(SelfDescribingDataFetcher<?> controller, Map<String, ResolvableType> named,
		List<ResolvableType> whole, IdForms forms) implements SelfDescribingDataFetcher<Object> {

	/** Returns the fetcher itself unless it is a controller's method with arguments. */
	static DataFetcher<?> around(DataFetcher<?> fetcher, IdForms forms) {
		if (!(fetcher instanceof SelfDescribingDataFetcher<?> controller
				&& controller.getReturnType().getSource() instanceof MethodParameter result)) {
			return fetcher;
		}
		List<ResolvableType> whole = Stream.of(result.getExecutable().getParameters())
			.filter((parameter) -> parameter.isAnnotationPresent(Arguments.class))
			.map((parameter) -> ResolvableType.forType(parameter.getParameterizedType()))
			.toList();
		Map<String, ResolvableType> named = controller.getArguments();
		return (named.isEmpty() && whole.isEmpty()) ? fetcher : new GraphQlArguments(controller, named, whole, forms);
	}

	@Override
	public @Nullable Object get(DataFetchingEnvironment environment) throws Exception {
		Map<String, Object> arguments = read(environment.getArguments(),
				(name) -> this.named.getOrDefault(name, ResolvableType.NONE));
		for (ResolvableType type : this.whole) {
			arguments = read(arguments, (name) -> typeOf(name, type));
		}
		return this.controller.get(arguments.equals(environment.getArguments()) ? environment
				: DataFetchingEnvironmentImpl.newDataFetchingEnvironment(environment).arguments(arguments).build());
	}

	private Map<String, Object> read(Map<?, ?> fields, Function<String, ResolvableType> types) {
		Map<String, Object> copy = new LinkedHashMap<>();
		fields.forEach((name, value) -> copy.put(name.toString(), read(value, types.apply(name.toString()))));
		return copy;
	}

	private @Nullable Object read(@Nullable Object value, ResolvableType type) {
		Class<?> target = type.toClass();
		if (value == null || (target.isInstance(value) && !type.hasGenerics())) {
			return value;
		}
		if (target == Optional.class || target == ArgumentValue.class) {
			return read(value, type.getGeneric());
		}
		if (IdForms.isTyped(target)) {
			return readId(value, target);
		}
		if (value instanceof Collection<?> elements) {
			ResolvableType element = type.isArray() ? type.getComponentType() : type.asCollection().getGeneric();
			return elements.stream().map((one) -> read(one, element)).collect(Collectors.toCollection(ArrayList::new));
		}
		return (value instanceof Map<?, ?> fields) ? read(fields, (name) -> typeOf(name, type)) : value;
	}

	private TypedId readId(Object value, Class<?> type) {
		if (value instanceof Number) {
			return this.forms.parseNumber(type, value.toString());
		}
		if (value instanceof String text) {
			return this.forms.parse(type, text);
		}
		throw this.forms.notText(type);
	}

	/**
	 * Looks where Spring's binder does: at a map's values, a constructor, a property or a
	 * field.
	 */
	private static ResolvableType typeOf(String name, ResolvableType owner) {
		if (Map.class.isAssignableFrom(owner.toClass())) {
			return owner.asMap().getGeneric(1);
		}
		Stream<Type> parameters = Stream.of(owner.toClass().getDeclaredConstructors())
			.flatMap((constructor) -> Stream.of(constructor.getParameters()))
			.filter((parameter) -> parameter.getName().equals(name))
			.map(Parameter::getParameterizedType);
		Stream<Type> property = Stream.ofNullable(BeanUtils.getPropertyDescriptor(owner.toClass(), name))
			.map((found) -> (found.getWriteMethod() != null) ? found.getWriteMethod().getGenericParameterTypes()[0]
					: found.getReadMethod().getGenericReturnType());
		Stream<Type> field = Stream.ofNullable(ReflectionUtils.findField(owner.toClass(), name))
			.map(Field::getGenericType);
		return Stream.of(parameters, property, field)
			.flatMap(Function.identity())
			.findFirst()
			.map((type) -> ResolvableType.forType(type, owner))
			.orElse(ResolvableType.NONE);
	}

	@Override
	public String getDescription() {
		return this.controller.getDescription();
	}

	@Override
	public ResolvableType getReturnType() {
		return this.controller.getReturnType();
	}

	@Override
	public Map<String, ResolvableType> getArguments() {
		return this.named;
	}

	@Override
	public boolean usesDataLoader() {
		return this.controller.usesDataLoader();
	}

}
