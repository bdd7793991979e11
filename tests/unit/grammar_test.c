/* The grammar and the traits of words, as the solver and the linter use them. */
#include "engine/words/grammar.h"
#include "support/unit.h"

#define CLASS(name) (1U << CLASS_##name)
#define ROLE_AFTER(...) role_after((const Word[]){__VA_ARGS__, W_NONE})

static WordRole role_after(const Word *words)
{
    Parser parser = {0};
    WordRole role = ROLE_START;
    for (; *words; words++)
        role = parser_advance(&parser, *words, word_class(NULL, *words));
    return role;
}

TEST(each_word_is_given_its_role)
{
    assert_int_equal(ROLE_AFTER(W_NOT, W_LONELY, N_BABA), ROLE_SUBJECT);
    assert_int_equal(ROLE_AFTER(N_BABA, W_FACING, W_UP), ROLE_ARGUMENT);
    assert_int_equal(ROLE_AFTER(N_BABA, W_IS, W_NOT), ROLE_NOT);
    assert_int_equal(ROLE_AFTER(N_BABA, W_IS, W_YOU, W_AND, W_HAS, N_KEKE), ROLE_OBJECT);
}

TEST(a_misfit_ends_the_sentence)
{
    assert_int_equal(ROLE_AFTER(N_BABA, W_HAS, W_YOU), ROLE_MISFIT);
    assert_int_equal(ROLE_AFTER(N_BABA, W_NOT, W_IS), ROLE_MISFIT);
    assert_int_equal(ROLE_AFTER(N_BABA, W_IS, W_YOU, W_NOT), ROLE_MISFIT);
    assert_int_equal(ROLE_AFTER(W_IS, N_BABA), ROLE_MISFIT);
}

TEST(followers_come_from_the_grammar)
{
    assert_int_equal(grammar_followers(CLASS_VERB), CLASS(NOUN) | CLASS(NOT));
    assert_int_equal(grammar_followers(CLASS_PREFIX), CLASS(NOUN) | CLASS(NOT) | CLASS(AND));
    assert_true(grammar_followers(CLASS_AND) & CLASS(VERB_ANY));
    assert_int_equal(grammar_followers(CLASS_INERT), 0);
}

TEST(traits_include_what_they_imply)
{
    for (Word word = 1; word < FIRST_OWN_WORD; word++) {
        WordTraits traits = word_traits(word);
        assert_true(traits & SEES_CELLS);
        assert_true(!(traits & SEES_ANY_FACING) || traits & SEES_OWN_FACING);
        assert_true(!(traits & SEES_OWN_FACING) || traits & SEES_ORDER);
        assert_true(!(traits & TRAIT_WALKS) || traits & TRAIT_RESTLESS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_word_is_given_its_role),
        cmocka_unit_test(a_misfit_ends_the_sentence),
        cmocka_unit_test(followers_come_from_the_grammar),
        cmocka_unit_test(traits_include_what_they_imply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
