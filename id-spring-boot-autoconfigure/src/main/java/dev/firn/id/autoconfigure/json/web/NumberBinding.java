package dev.firn.id.autoconfigure.json.web;

import java.beans.PropertyDescriptor;

import dev.firn.id.autoconfigure.json.LongTypes;
import dev.firn.id.autoconfigure.typed.InvalidIdException;
import dev.firn.id.entity.PublicId;
import dev.firn.id.internal.text.Prefix;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.BeanUtils;
import org.springframework.beans.InvalidPropertyException;
import org.springframework.core.ResolvableType;
import org.springframework.util.StringUtils;
import org.springframework.validation.DataBinder;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.InitBinder;

/**
 * Keeps a request from building a public id out of its parts. Spring would bind
 * {@code ?order.value=7} through the constructor, and the answer would hold the text of
 * 7.
 */
@ControllerAdvice
final class NumberBinding {

	/**
	 * A binder asks for a parameter's name only when it is about to call the constructor.
	 */
	@InitBinder
	void guard(DataBinder binder) {
		DataBinder.NameResolver names = binder.getNameResolver();
		binder.setNameResolver((parameter) -> {
			InvalidIdException refusal = refusalFor(parameter.getDeclaringClass());
			if (refusal != null) {
				throw refusal;
			}
			return (names != null) ? names.resolveName(parameter) : null;
		});
	}

	/**
	 * Explains the failure of the same request on a class with setters, where Spring
	 * tries to make an empty id. Returns null if the path leads through no public id.
	 */
	static @Nullable InvalidIdException refusalFor(InvalidPropertyException failure) {
		Class<?> type = failure.getBeanClass();
		for (String name : StringUtils.tokenizeToStringArray(failure.getPropertyName().replaceAll("\\[[^]]*+]", ""),
				".")) {
			PropertyDescriptor property = BeanUtils.getPropertyDescriptor(type, name);
			if (property == null || property.getReadMethod() == null) {
				return null;
			}
			type = LongTypes.innermost(ResolvableType.forMethodReturnType(property.getReadMethod(), type));
		}
		return refusalFor(type);
	}

	private static @Nullable InvalidIdException refusalFor(Class<?> type) {
		PublicId form = type.getAnnotation(PublicId.class);
		return (form != null) ? new InvalidIdException(
				Prefix.refusal(form.value(), "it must be sent whole, as one text under its own name").getMessage())
				: null;
	}

}
